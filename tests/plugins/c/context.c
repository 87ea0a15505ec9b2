// Uses every call of the C context, and logs what it reads.
#include <agon/dilemma.h>

static const agon_param params[] = {
    AGON_TEXT("motto", "be nice", ""),        AGON_FLAG("refuse", false, ""),
    AGON_INTEGER("depth", -3, -300, 300, ""), AGON_NUMBER("rate", 0.1, 0, 1, ""),
    AGON_CHOICE("mood", "calm|wild", ""),
};

// A long list must fit in the memory limit, and a push must leave a copy of the list as it was.
static bool lists_work(agon_context *context) {
    agon_u32_list list = {0};
    for (uint32_t number = 0; number < 100000; number++) agon_u32_list_push(context, &list, number);
    agon_u32_list copy = list;
    agon_u32_list_push(context, &list, 1);
    agon_u32_list_push(context, &copy, 2);
    return list.items[100000] == 1 && copy.items[100000] == 2 && copy.items[99999] == 99999;
}

static void *create(const dilemma_settings *settings, agon_context *context) {
    if (agon_param_flag(context, "refuse")) agon_refuse(context, "not %s", "today");
    if (!lists_work(context)) agon_panic(context, "a list lost an item");
    return (void *)settings;
}

static dilemma_play act(void *self, const dilemma_observation *seen, agon_context *context) {
    const dilemma_settings *settings = self;
    if (strcmp(agon_param_text(context, "motto"), "typo") == 0) agon_param_integer(context, "rate");
    if (seen->round > 1) return DILEMMA_PLAY_GIVE;

    agon_log(context, "%s %d %g %s", agon_param_text(context, "motto"),
             (int)agon_param_integer(context, "depth"), agon_param_number(context, "rate"),
             agon_param_text(context, "mood"));
    agon_log(context, "%d %g %g %g", (int)settings->rounds, settings->noise, settings->payoffs[1],
             settings->payoffs[3]);
    for (int draw = 0; draw < 20; draw++) {
        unsigned long long bits = agon_random_bits(context);
        size_t index = agon_random_below(context, 1000);
        agon_log(context, "%llu %zu %d", bits, index, agon_random_range(context, -50, 50));
    }
    agon_watch_value(context, "text", "caf\xc3\xa9 caf\xe9 %d", 7);
    agon_draw_rect(context, AGON_BLUE, 1, 2, 3, 4);
    agon_draw_text(context, agon_rgba(1, 2, 3, 4), 5, 6, "%s", "here");
    return DILEMMA_PLAY_GIVE;
}

static const dilemma_player probe = {
    {"probe", "", "", params, AGON_COUNT(params)}, create, act, NULL};
static const dilemma_player unfinished = {.about = {.name = "unfinished"}};

AGON_EXPORT(dilemma_player_entry(&unfinished), dilemma_player_entry(&probe))
