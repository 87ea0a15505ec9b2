// Prisoner's dilemma: what an agent is told, and what it answers.
// Generated from the Rust types by plugin-api/sdk/tests/bindings. Do not edit.
#ifndef AGON_DILEMMA_H
#define AGON_DILEMMA_H

#include "../agon.h"

typedef struct dilemma_settings {
    // Games in a match.
    int64_t games;
    // Average rounds in a game.
    int64_t rounds;
    // A game is up to this much longer or shorter.
    int64_t spread;
    // Chance that a play is flipped.
    double noise;
    // Chance after each round that the game ends early.
    double end_chance;
    // R,S,T,P: for both giving, giving alone, taking alone, both taking.
    double payoffs[4];
} dilemma_settings;

// The defaults, for a test.
static inline dilemma_settings dilemma_default_settings(void);

// One seat's choice in one round.
typedef enum dilemma_play {
    // Cooperate: at the default payoffs, the other gains 2.
    DILEMMA_PLAY_GIVE = 0,
    // Defect: at the default payoffs, gain 1 yourself.
    DILEMMA_PLAY_TAKE = 1,
} dilemma_play;

// Both plays of a round, as they came out after noise.
typedef struct dilemma_round {
    dilemma_play mine;
    dilemma_play theirs;
} dilemma_round;

AGON_OPTION(dilemma_round_option, dilemma_round)

// Shown before each round. After a game's last round it comes once more, as a notice.
typedef struct dilemma_observation {
    // The game of the match, from 1.
    uint32_t game;
    // The round to play, from 1. In a notice, one more than the game's length.
    uint32_t round;
    // The previous round of this game. `None` means that a game is starting.
    dilemma_round_option last;
} dilemma_observation;

// An agent in the role `player`. Export it with AGON_EXPORT(dilemma_player_entry(&agent)).
typedef struct dilemma_player {
    agon_about about;
    // Optional. Returns the agent's own state, which the other two receive as `self`.
    void *(*create)(const dilemma_settings *settings, agon_context *context);
    dilemma_play (*act)(void *self, const dilemma_observation *seen, agon_context *context);
    // Optional. Sees an observation that needs no answer.
    void (*notice)(void *self, const dilemma_observation *seen, agon_context *context);
} dilemma_player;

// The rest moves these types to and from bytes. An agent calls none of it.

static inline dilemma_settings dilemma_settings_from(agon_text_text_list given) {
    dilemma_settings it = AGON_ZERO;
    it.games = atoll(agon_lookup(given, "games", "5"));
    it.rounds = atoll(agon_lookup(given, "rounds", "15"));
    it.spread = atoll(agon_lookup(given, "spread", "3"));
    it.noise = atof(agon_lookup(given, "noise", "0"));
    it.end_chance = atof(agon_lookup(given, "end-chance", "0"));
    agon_parse_numbers(agon_lookup(given, "payoffs", "2,0,3,1"), it.payoffs, 4);
    return it;
}

AGON_SETTINGS_GLUE(dilemma)

AGON_ENUM_CODEC(dilemma_play)

static inline void dilemma_round_read(agon_reader *wire, dilemma_round *it) {
    dilemma_play_read(wire, &it->mine);
    dilemma_play_read(wire, &it->theirs);
}

static inline void dilemma_round_write(agon_writer *wire, const dilemma_round *it) {
    dilemma_play_write(wire, &it->mine);
    dilemma_play_write(wire, &it->theirs);
}

AGON_OPTION_CODEC(dilemma_round_option, dilemma_round, dilemma_round)

static inline void dilemma_observation_read(agon_reader *wire, dilemma_observation *it) {
    agon_u32_read(wire, &it->game);
    agon_u32_read(wire, &it->round);
    dilemma_round_option_read(wire, &it->last);
}

static inline void dilemma_observation_write(agon_writer *wire, const dilemma_observation *it) {
    agon_u32_write(wire, &it->game);
    agon_u32_write(wire, &it->round);
    dilemma_round_option_write(wire, &it->last);
}

AGON_ROLE_GLUE(dilemma_player, dilemma, "player", 1, dilemma_observation, dilemma_play)

#endif
