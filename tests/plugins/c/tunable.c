// An agent whose best parameters are known. Taking always pays against `cooperator`, and it takes
// more often the nearer `aim` is to 37, `rate` to 0.8 and `level` to 6.
#include <agon/dilemma.h>

static double gap(double value, double best) { return value > best ? value - best : best - value; }

static dilemma_play act(void *self, const dilemma_observation *seen, agon_context *context) {
    (void)self;
    (void)seen;
    if (strcmp(agon_param_text(context, "mood"), "fatal") == 0) agon_panic(context, "a bad mood");
    // `luck` changes which numbers are drawn, and not their odds.
    for (int64_t left = agon_param_integer(context, "luck"); left > 0; left--) {
        agon_random_bits(context);
    }
    double miss = gap((double)agon_param_integer(context, "aim"), 37) / 100 +
                  gap(agon_param_number(context, "rate"), 0.8) / 2 +
                  gap(atof(agon_param_text(context, "level")), 6) / 20;
    return agon_random_chance(context, miss) ? DILEMMA_PLAY_GIVE : DILEMMA_PLAY_TAKE;
}

static const agon_param params[] = {
    AGON_INTEGER("aim", 10, 0, 100, "Best at 37"),
    AGON_NUMBER("rate", 0.3, 0, 1, "Best at 0.8"),
    AGON_TEXT("level", "6", "A number with no declared range, best at 6"),
    AGON_INTEGER("luck", 0, 0, 4, "Changes the play, and not its worth"),
    AGON_TEXT("mood", "calm", "Does nothing, unless it is `fatal`"),
};

static const dilemma_player agent = {
    .about = {.name = "tunable", .params = params, .param_count = AGON_COUNT(params)},
    .act = act,
};

AGON_EXPORT(dilemma_player_entry(&agent))
