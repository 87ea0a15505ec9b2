// CompRPG: what an agent is told, and what it answers.
// Generated from the Rust types by plugin-api/sdk/tests/bindings. Do not edit.
#ifndef AGON_COMPRPG_H
#define AGON_COMPRPG_H

#include "../agon.h"

#define COMPRPG_TEAM_SIZE 5
#define COMPRPG_ACTIVE_PLACES 2
// After this many turns each, the greater share of the team's starting health wins.
#define COMPRPG_MOST_TURNS 100
// This many invalid lists forfeit a game.
#define COMPRPG_INVALID_LISTS_TO_FORFEIT 3
#define COMPRPG_BACKFIRE_CHANCE 0.2
#define COMPRPG_BACKFIRE_DAMAGE 3

typedef struct comprpg_settings {
    // Games in a match, two for each draw of teams.
    int64_t games;
} comprpg_settings;

// The defaults, for a test.
static inline comprpg_settings comprpg_default_settings(void);

typedef enum comprpg_character {
    COMPRPG_CHARACTER_BINARY_BOT = 0,
    COMPRPG_CHARACTER_PYTHON_PAL = 1,
    COMPRPG_CHARACTER_NETWORK_NINJA = 2,
    COMPRPG_CHARACTER_HTML_HERO = 3,
    COMPRPG_CHARACTER_C_CHARMER = 4,
    COMPRPG_CHARACTER_JAVA_JUDGER = 5,
    COMPRPG_CHARACTER_HASKELL_HEROINE = 6,
    COMPRPG_CHARACTER_HARDWARE_HACKER = 7,
    COMPRPG_CHARACTER_LINUX_LEGEND = 8,
} comprpg_character;

AGON_LIST(comprpg_character_list, comprpg_character)

typedef enum comprpg_item {
    COMPRPG_ITEM_REBOOT_IN_SAFE_MODE = 0,
    COMPRPG_ITEM_SCREEN_REPAIR_KIT = 1,
    COMPRPG_ITEM_RAM_BOOST = 2,
    COMPRPG_ITEM_DEBUGGING_TOOL = 3,
    COMPRPG_ITEM_BACKUP_BATTERY = 4,
    COMPRPG_ITEM_USB_C_CHARGER = 5,
} comprpg_item;

AGON_LIST(comprpg_item_list, comprpg_item)

// Who starts, and what is bought.
typedef struct comprpg_loadout {
    // Two of the team.
    comprpg_character_list active;
    comprpg_item_list items;
} comprpg_loadout;

typedef struct comprpg_order_attack_fields {
    comprpg_character actor;
    uint8_t attack;
    comprpg_character_list targets;
} comprpg_order_attack_fields;

typedef struct comprpg_order_defend_fields {
    comprpg_character actor;
    uint8_t defence;
} comprpg_order_defend_fields;

typedef struct comprpg_order_use_fields {
    comprpg_character actor;
    comprpg_item item;
} comprpg_order_use_fields;

typedef struct comprpg_order_swap_fields {
    comprpg_character actor;
    comprpg_character incoming;
} comprpg_order_swap_fields;

typedef enum comprpg_order_kind {
    // `attack` is a place in `Character::attacks`.
    COMPRPG_ORDER_ATTACK = 0,
    COMPRPG_ORDER_DEFEND = 1,
    COMPRPG_ORDER_USE = 2,
    COMPRPG_ORDER_SWAP = 3,
} comprpg_order_kind;

// What one character does in a turn.
typedef struct comprpg_order {
    comprpg_order_kind kind;
    union {
        comprpg_order_attack_fields attack;
        comprpg_order_defend_fields defend;
        comprpg_order_use_fields use;
        comprpg_order_swap_fields swap;
    };
} comprpg_order;

static inline comprpg_order comprpg_order_attack(comprpg_character actor, uint8_t attack, comprpg_character_list targets) {
    comprpg_order made = AGON_ZERO;
    made.kind = COMPRPG_ORDER_ATTACK;
    made.attack.actor = actor;
    made.attack.attack = attack;
    made.attack.targets = targets;
    return made;
}

static inline comprpg_order comprpg_order_defend(comprpg_character actor, uint8_t defence) {
    comprpg_order made = AGON_ZERO;
    made.kind = COMPRPG_ORDER_DEFEND;
    made.defend.actor = actor;
    made.defend.defence = defence;
    return made;
}

static inline comprpg_order comprpg_order_use(comprpg_character actor, comprpg_item item) {
    comprpg_order made = AGON_ZERO;
    made.kind = COMPRPG_ORDER_USE;
    made.use.actor = actor;
    made.use.item = item;
    return made;
}

static inline comprpg_order comprpg_order_swap(comprpg_character actor, comprpg_character incoming) {
    comprpg_order made = AGON_ZERO;
    made.kind = COMPRPG_ORDER_SWAP;
    made.swap.actor = actor;
    made.swap.incoming = incoming;
    return made;
}

AGON_LIST(comprpg_order_list, comprpg_order)

typedef enum comprpg_action_kind {
    COMPRPG_ACTION_SETUP = 0,
    // At most one order for each active character, played in this order. An empty list passes.
    COMPRPG_ACTION_TURN = 1,
} comprpg_action_kind;

typedef struct comprpg_action {
    comprpg_action_kind kind;
    union {
        comprpg_loadout setup;
        comprpg_order_list turn;
    };
} comprpg_action;

static inline comprpg_action comprpg_action_setup(comprpg_loadout value) {
    comprpg_action made = AGON_ZERO;
    made.kind = COMPRPG_ACTION_SETUP;
    made.setup = value;
    return made;
}

static inline comprpg_action comprpg_action_turn(comprpg_order_list value) {
    comprpg_action made = AGON_ZERO;
    made.kind = COMPRPG_ACTION_TURN;
    made.turn = value;
    return made;
}

// An order that was played, and what came of it.
typedef struct comprpg_deed {
    comprpg_order order;
    // The health that each target of an attack lost.
    agon_u32_list dealt;
    bool backfired;
} comprpg_deed;

typedef struct comprpg_effect {
    uint32_t amount;
    // How many more of the owner's turns it covers.
    uint32_t turns;
} comprpg_effect;

AGON_OPTION(comprpg_effect_option, comprpg_effect)

// A character on a team.
typedef struct comprpg_fighter {
    comprpg_character character;
    // 0 is defeated.
    uint32_t health;
    // Absorbs damage. What is left lapses when the owner's next list is played.
    uint32_t protection;
    // Adds to the damage of its attacks.
    comprpg_effect_option boost;
    // Gives protection afresh on each turn.
    comprpg_effect_option guard;
} comprpg_fighter;

typedef enum comprpg_phase {
    // Answer with `Action::Setup`.
    COMPRPG_PHASE_SETUP = 0,
    // Answer with `Action::Turn`.
    COMPRPG_PHASE_BATTLE = 1,
    COMPRPG_PHASE_WON = 2,
    COMPRPG_PHASE_LOST = 3,
    COMPRPG_PHASE_DRAWN = 4,
} comprpg_phase;

AGON_LIST(comprpg_fighter_list, comprpg_fighter)

// One player's team and belongings.
typedef struct comprpg_side {
    comprpg_fighter_list team;
    // Empty at setup. A defeated character leaves it, and is not replaced.
    comprpg_character_list active;
    uint32_t money;
    uint32_t electricity;
    uint32_t starting_electricity;
    comprpg_item_list items;
    uint32_t invalid_lists;
} comprpg_side;

AGON_LIST(comprpg_deed_list, comprpg_deed)

AGON_LIST(comprpg_deed_list_list, comprpg_deed_list)

// Shown at setup and before each turn. When a game ends it comes once more, as a notice.
//
// A match that plays on from a saved game may begin in `Phase::Battle`.
typedef struct comprpg_observation {
    // The game of the match, from 1.
    uint32_t game;
    comprpg_phase phase;
    // 0 moves first in this game, and 1 second.
    uint8_t player;
    // From 1. It rises when both have moved.
    uint32_t turn;
    comprpg_side me;
    // The active opponents. There are none at setup.
    comprpg_character_list opponents;
    // Every list played in this game, player 0's first. A pass is an empty list.
    comprpg_deed_list_list history;
} comprpg_observation;

// The rows of comprpg_profile_of and comprpg_ware_of.
#define COMPRPG_PROFILES \
    {"Binary Bot", 20, \
     3, {{"Binary Blast", 5, 1, 5, false}, \
         {"Keyboard Bash", 2, 1, 0, false}, \
         {"Assembly Attack", 2, 2, 1, false}}, \
     1, {{"Firewall", 2, 0}}}, \
    {"Python Pal", 22, \
     3, {{"Syntax Strike", 4, 1, 3, false}, \
         {"Indentation Impact", 3, 1, 2, false}, \
         {"Commenting Crush", 1, 2, 0, false}}, \
     2, {{"Try-except Tactics", 5, 3}, \
         {"Duck Type Dodge", 1, 0}}}, \
    {"Network Ninja", 15, \
     3, {{"DDoS", 3, 1, 1, false}, \
         {"Code Injection", 10, 1, 15, true}, \
         {"Packet Sniffer", 1, 2, 0, false}}, \
     2, {{"Firewall", 2, 0}, \
         {"VPN Tunnel", 5, 5}}}, \
    {"HTML Hero", 25, \
     3, {{"Entity Eruption", 2, 2, 2, false}, \
         {"CSS Crusade", 3, 1, 2, false}, \
         {"JavaScript Jab", 1, 1, 0, false}}, \
     2, {{"Firewall", 2, 0}, \
         {"Websafe Wand", 5, 5}}}, \
    {"C Charmer", 20, \
     3, {{"Pointer Pinch", 1, 2, 0, false}, \
         {"Malloc Maul", 4, 1, 3, false}, \
         {"Segfault Slam", 2, 2, 2, false}}, \
     2, {{"Compiler Crash", 3, 0}, \
         {"Buffer Overflow Block", 7, 5}}}, \
    {"Java Judger", 15, \
     2, {{"Exception Eruption", 4, 2, 3, false}, \
         {"Object Oriented Obliteration", 6, 1, 6, false}}, \
     1, {{"Encapsulator", 5, 2}}}, \
    {"Haskell Heroine", 18, \
     2, {{"Lambda Lunge", 3, 1, 0, false}, \
         {"Monadic Might", 5, 1, 2, false}}, \
     2, {{"Functional Fortress", 5, 3}, \
         {"Recursion Rebuff", 2, 0}}}, \
    {"Hardware Hacker", 25, \
     3, {{"Harddrive Hit", 3, 1, 0, false}, \
         {"Overclocking Overload", 6, 1, 4, true}, \
         {"Power Surge", 2, 2, 0, false}}, \
     2, {{"Firewall", 2, 0}, \
         {"Cable Disconnection", 5, 3}}}, \
    {"Linux Legend", 20, \
     3, {{"Kernel Kick", 4, 1, 3, false}, \
         {"Bash Bonk", 2, 1, 0, false}, \
         {"Root Reckoning", 4, 2, 5, false}}, \
     2, {{"Firewall", 2, 0}, \
         {"Sudo Shield", 5, 3}}}, \

#define COMPRPG_WARES \
    {"Reboot in Safe Mode", 15, COMPRPG_BENEFIT_HEALTH, 5, 0}, \
    {"Screen Repair Kit", 30, COMPRPG_BENEFIT_HEALTH, 10, 0}, \
    {"RAM Boost", 10, COMPRPG_BENEFIT_BOOST, 2, 3}, \
    {"Debugging Tool", 10, COMPRPG_BENEFIT_GUARD, 2, 3}, \
    {"Backup Battery", 20, COMPRPG_BENEFIT_ELECTRICITY, 10, 0}, \
    {"USB-C Charger", 30, COMPRPG_BENEFIT_ELECTRICITY, 20, 0}, \

// An agent in the role `player`. Export it with AGON_EXPORT(comprpg_player_entry(&agent)).
typedef struct comprpg_player {
    agon_about about;
    // Optional. Returns the agent's own state, which the other two receive as `self`.
    void *(*create)(const comprpg_settings *settings, agon_context *context);
    comprpg_action (*act)(void *self, const comprpg_observation *seen, agon_context *context);
    // Optional. Sees an observation that needs no answer.
    void (*notice)(void *self, const comprpg_observation *seen, agon_context *context);
} comprpg_player;

// The rest moves these types to and from bytes. An agent calls none of it.

static inline comprpg_settings comprpg_settings_from(agon_text_text_list given) {
    comprpg_settings it = AGON_ZERO;
    it.games = atoll(agon_lookup(given, "games", "2"));
    return it;
}

AGON_SETTINGS_GLUE(comprpg)

AGON_ENUM_CODEC(comprpg_character)

AGON_LIST_CODEC(comprpg_character_list, comprpg_character, comprpg_character)

AGON_ENUM_CODEC(comprpg_item)

AGON_LIST_CODEC(comprpg_item_list, comprpg_item, comprpg_item)

static inline void comprpg_loadout_read(agon_reader *wire, comprpg_loadout *it) {
    comprpg_character_list_read(wire, &it->active);
    comprpg_item_list_read(wire, &it->items);
}

static inline void comprpg_loadout_write(agon_writer *wire, const comprpg_loadout *it) {
    comprpg_character_list_write(wire, &it->active);
    comprpg_item_list_write(wire, &it->items);
}

static inline void comprpg_order_attack_fields_read(agon_reader *wire, comprpg_order_attack_fields *it) {
    comprpg_character_read(wire, &it->actor);
    agon_u8_read(wire, &it->attack);
    comprpg_character_list_read(wire, &it->targets);
}

static inline void comprpg_order_attack_fields_write(agon_writer *wire, const comprpg_order_attack_fields *it) {
    comprpg_character_write(wire, &it->actor);
    agon_u8_write(wire, &it->attack);
    comprpg_character_list_write(wire, &it->targets);
}

static inline void comprpg_order_defend_fields_read(agon_reader *wire, comprpg_order_defend_fields *it) {
    comprpg_character_read(wire, &it->actor);
    agon_u8_read(wire, &it->defence);
}

static inline void comprpg_order_defend_fields_write(agon_writer *wire, const comprpg_order_defend_fields *it) {
    comprpg_character_write(wire, &it->actor);
    agon_u8_write(wire, &it->defence);
}

static inline void comprpg_order_use_fields_read(agon_reader *wire, comprpg_order_use_fields *it) {
    comprpg_character_read(wire, &it->actor);
    comprpg_item_read(wire, &it->item);
}

static inline void comprpg_order_use_fields_write(agon_writer *wire, const comprpg_order_use_fields *it) {
    comprpg_character_write(wire, &it->actor);
    comprpg_item_write(wire, &it->item);
}

static inline void comprpg_order_swap_fields_read(agon_reader *wire, comprpg_order_swap_fields *it) {
    comprpg_character_read(wire, &it->actor);
    comprpg_character_read(wire, &it->incoming);
}

static inline void comprpg_order_swap_fields_write(agon_writer *wire, const comprpg_order_swap_fields *it) {
    comprpg_character_write(wire, &it->actor);
    comprpg_character_write(wire, &it->incoming);
}

AGON_ENUM_CODEC(comprpg_order_kind)

static inline void comprpg_order_read(agon_reader *wire, comprpg_order *it) {
    comprpg_order_kind_read(wire, &it->kind);
    if (it->kind == COMPRPG_ORDER_ATTACK) comprpg_order_attack_fields_read(wire, &it->attack);
    if (it->kind == COMPRPG_ORDER_DEFEND) comprpg_order_defend_fields_read(wire, &it->defend);
    if (it->kind == COMPRPG_ORDER_USE) comprpg_order_use_fields_read(wire, &it->use);
    if (it->kind == COMPRPG_ORDER_SWAP) comprpg_order_swap_fields_read(wire, &it->swap);
}

static inline void comprpg_order_write(agon_writer *wire, const comprpg_order *it) {
    comprpg_order_kind_write(wire, &it->kind);
    if (it->kind == COMPRPG_ORDER_ATTACK) comprpg_order_attack_fields_write(wire, &it->attack);
    if (it->kind == COMPRPG_ORDER_DEFEND) comprpg_order_defend_fields_write(wire, &it->defend);
    if (it->kind == COMPRPG_ORDER_USE) comprpg_order_use_fields_write(wire, &it->use);
    if (it->kind == COMPRPG_ORDER_SWAP) comprpg_order_swap_fields_write(wire, &it->swap);
}

AGON_LIST_CODEC(comprpg_order_list, comprpg_order, comprpg_order)

AGON_ENUM_CODEC(comprpg_action_kind)

static inline void comprpg_action_read(agon_reader *wire, comprpg_action *it) {
    comprpg_action_kind_read(wire, &it->kind);
    if (it->kind == COMPRPG_ACTION_SETUP) comprpg_loadout_read(wire, &it->setup);
    if (it->kind == COMPRPG_ACTION_TURN) comprpg_order_list_read(wire, &it->turn);
}

static inline void comprpg_action_write(agon_writer *wire, const comprpg_action *it) {
    comprpg_action_kind_write(wire, &it->kind);
    if (it->kind == COMPRPG_ACTION_SETUP) comprpg_loadout_write(wire, &it->setup);
    if (it->kind == COMPRPG_ACTION_TURN) comprpg_order_list_write(wire, &it->turn);
}

static inline void comprpg_deed_read(agon_reader *wire, comprpg_deed *it) {
    comprpg_order_read(wire, &it->order);
    agon_u32_list_read(wire, &it->dealt);
    agon_bool_read(wire, &it->backfired);
}

static inline void comprpg_deed_write(agon_writer *wire, const comprpg_deed *it) {
    comprpg_order_write(wire, &it->order);
    agon_u32_list_write(wire, &it->dealt);
    agon_bool_write(wire, &it->backfired);
}

static inline void comprpg_effect_read(agon_reader *wire, comprpg_effect *it) {
    agon_u32_read(wire, &it->amount);
    agon_u32_read(wire, &it->turns);
}

static inline void comprpg_effect_write(agon_writer *wire, const comprpg_effect *it) {
    agon_u32_write(wire, &it->amount);
    agon_u32_write(wire, &it->turns);
}

AGON_OPTION_CODEC(comprpg_effect_option, comprpg_effect, comprpg_effect)

static inline void comprpg_fighter_read(agon_reader *wire, comprpg_fighter *it) {
    comprpg_character_read(wire, &it->character);
    agon_u32_read(wire, &it->health);
    agon_u32_read(wire, &it->protection);
    comprpg_effect_option_read(wire, &it->boost);
    comprpg_effect_option_read(wire, &it->guard);
}

static inline void comprpg_fighter_write(agon_writer *wire, const comprpg_fighter *it) {
    comprpg_character_write(wire, &it->character);
    agon_u32_write(wire, &it->health);
    agon_u32_write(wire, &it->protection);
    comprpg_effect_option_write(wire, &it->boost);
    comprpg_effect_option_write(wire, &it->guard);
}

AGON_ENUM_CODEC(comprpg_phase)

AGON_LIST_CODEC(comprpg_fighter_list, comprpg_fighter, comprpg_fighter)

static inline void comprpg_side_read(agon_reader *wire, comprpg_side *it) {
    comprpg_fighter_list_read(wire, &it->team);
    comprpg_character_list_read(wire, &it->active);
    agon_u32_read(wire, &it->money);
    agon_u32_read(wire, &it->electricity);
    agon_u32_read(wire, &it->starting_electricity);
    comprpg_item_list_read(wire, &it->items);
    agon_u32_read(wire, &it->invalid_lists);
}

static inline void comprpg_side_write(agon_writer *wire, const comprpg_side *it) {
    comprpg_fighter_list_write(wire, &it->team);
    comprpg_character_list_write(wire, &it->active);
    agon_u32_write(wire, &it->money);
    agon_u32_write(wire, &it->electricity);
    agon_u32_write(wire, &it->starting_electricity);
    comprpg_item_list_write(wire, &it->items);
    agon_u32_write(wire, &it->invalid_lists);
}

AGON_LIST_CODEC(comprpg_deed_list, comprpg_deed, comprpg_deed)

AGON_LIST_CODEC(comprpg_deed_list_list, comprpg_deed_list, comprpg_deed_list)

static inline void comprpg_observation_read(agon_reader *wire, comprpg_observation *it) {
    agon_u32_read(wire, &it->game);
    comprpg_phase_read(wire, &it->phase);
    agon_u8_read(wire, &it->player);
    agon_u32_read(wire, &it->turn);
    comprpg_side_read(wire, &it->me);
    comprpg_character_list_read(wire, &it->opponents);
    comprpg_deed_list_list_read(wire, &it->history);
}

static inline void comprpg_observation_write(agon_writer *wire, const comprpg_observation *it) {
    agon_u32_write(wire, &it->game);
    comprpg_phase_write(wire, &it->phase);
    agon_u8_write(wire, &it->player);
    agon_u32_write(wire, &it->turn);
    comprpg_side_write(wire, &it->me);
    comprpg_character_list_write(wire, &it->opponents);
    comprpg_deed_list_list_write(wire, &it->history);
}

AGON_ROLE_GLUE(comprpg_player, comprpg, "player", 1, comprpg_observation, comprpg_action)

#include "comprpg_planning.h"

#endif
