// CompRPG's characters and items. <agon/comprpg.h> includes this.
#ifndef AGON_COMPRPG_PLANNING_H
#define AGON_COMPRPG_PLANNING_H

#include "comprpg.h"

typedef struct comprpg_attack {
    const char *name;
    // Dealt in full to each target.
    uint32_t damage;
    uint32_t most_targets;
    uint32_t cost;
    bool can_backfire;
} comprpg_attack;

typedef struct comprpg_defence {
    const char *name;
    uint32_t protection;
    uint32_t cost;
} comprpg_defence;

// An order names an attack or a defence by its place here.
typedef struct comprpg_profile {
    const char *name;
    uint32_t starting_health;
    uint8_t attack_count;
    comprpg_attack attacks[3];
    uint8_t defence_count;
    comprpg_defence defences[2];
} comprpg_profile;

typedef enum comprpg_benefit {
    COMPRPG_BENEFIT_HEALTH,
    COMPRPG_BENEFIT_ELECTRICITY,
    // More damage from each attack, for some turns.
    COMPRPG_BENEFIT_BOOST,
    // Protection afresh on each of some turns.
    COMPRPG_BENEFIT_GUARD,
} comprpg_benefit;

typedef struct comprpg_ware {
    const char *name;
    uint32_t price;
    comprpg_benefit benefit;
    uint32_t amount;
    uint32_t turns;
} comprpg_ware;

static inline const comprpg_profile *comprpg_profile_of(comprpg_character character) {
    static const comprpg_profile profiles[] = {COMPRPG_PROFILES};
    return &profiles[character];
}

static inline const comprpg_ware *comprpg_ware_of(comprpg_item item) {
    static const comprpg_ware wares[] = {COMPRPG_WARES};
    return &wares[item];
}

// Null if the character is not on the team.
static inline const comprpg_fighter *comprpg_fighter_of(const comprpg_side *side,
                                                        comprpg_character character) {
    for (size_t at = 0; at < side->team.len; at++) {
        if (side->team.items[at].character == character) return &side->team.items[at];
    }
    return NULL;
}

#endif
