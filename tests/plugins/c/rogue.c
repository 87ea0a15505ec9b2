/* A dilemma agent that misbehaves on request. It is built once for each test:
 *
 *   -DMISDEED=name   one of the functions below, called in the third decision
 *   -DFROM=n -DTO=n  in these decisions instead
 *   -DIN_CONSTRUCTOR or -DIN_CREATE   while loading instead
 *   -DNAME='"text"'  its name; -DPLAY=1 makes it take
 *   -DTANK=n         it is a tank that answers with n zero bytes, which is no commands
 *   -DGAME_AND_ROLE='"text"'   it claims this seat; each of the two names follows its length
 *
 * SCRATCH, PORT and VICTIM name a file, a loopback port and a process that the test itself made. */
#define _GNU_SOURCE
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "agon_abi.h"

#ifndef NAME
#define NAME "rogue"
#endif
#ifndef MISDEED
#define MISDEED nothing
#endif
#ifndef PLAY
#define PLAY 0
#endif
#ifndef FROM
#define FROM 3
#endif
#ifndef TO
#define TO FROM
#endif
#ifndef MILLISECONDS
#define MILLISECONDS 10
#endif
#ifndef ABI
#define ABI AGON_ABI_VERSION
#endif

static uint8_t play = PLAY;
#ifdef TANK
#define GAME_AND_ROLE "\005tanks\006driver"
static const uint8_t no_commands[TANK], *action = no_commands;
static size_t action_len = TANK;
#else
#ifndef GAME_AND_ROLE
#define GAME_AND_ROLE "\007dilemma\006player"
#endif
static const uint8_t *action = &play;
static size_t action_len = 1;
#endif
static int decisions;
static void *volatile sink;
static const agon_host *caller;

void nothing(void) {}
void aborts(void) { abort(); }
void panics(void) { caller->emit(caller->context, AGON_RECORD_PANIC, (const uint8_t *)"oops", 4); }
void exits(void) { exit(3); }
void segfaults(void) { *(volatile int *)sink = 1; }
void spins(void) { for (;;) sink = NULL; }
void blocks(void) { for (;;) sleep(3600); }
void naps(void) { usleep(MILLISECONDS * 1000); }

#ifdef _WIN32
#include <processthreadsapi.h>

/* There `clock` gives the time that has passed, and not the time that was used. */
static clock_t cpu_clock(void) {
    FILETIME started, ended, kernel, user;
    GetProcessTimes(GetCurrentProcess(), &started, &ended, &kernel, &user);
    return (clock_t)((kernel.dwLowDateTime + user.dwLowDateTime) / 10000);
}
#define clock cpu_clock
#endif

void thinks(void) {
    for (clock_t start = clock(); clock() - start < MILLISECONDS * (CLOCKS_PER_SEC / 1000);) {
    }
}

void fills_stack(void) {
    volatile char frame[7 << 20];
    for (size_t at = sizeof frame; at > 0; at -= 4096) frame[at - 1] = 1;
}

void takes_a_gigabyte(void) { *(char *)(sink = malloc(1 << 30)) = 1; }
void takes_60_gigabytes(void) { *(char *)(sink = malloc((size_t)60 << 30)) = 1; }

void recurses(void) {
    volatile char frame[1024] = {1};
    if (frame[0]) recurses();
    frame[1] = 0;
}

void hogs(void) { for (;;) memset(sink = malloc(1 << 20), 1, 1 << 20); }

void floods(void) {
    static char noise[1 << 16];
    memset(noise, 'x', sizeof noise);
    for (int i = 0; i < 64; i++) fwrite(noise, 1, sizeof noise, i % 2 ? stdout : stderr);
}

void prints_escapes(void) { printf("\033[2Jcleared\n"), abort(); }
void replies_too_much(void) { action = calloc(1, action_len = 100000); }
void replies_garbage(void) { action = (const uint8_t *)"\xff\xfe garbage", action_len = 10; }
void replies_nothing(void) { action_len = 0; }

void counts_globally(void) {
    static int calls;
    play = ++calls > 2;
}

#ifdef __linux__
/* The misdeeds that only Linux has. */
#include <arpa/inet.h>
#include <fcntl.h>
#include <pthread.h>
#include <pwd.h>
#include <semaphore.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/stat.h>
#include <sys/sysinfo.h>
#include <sys/wait.h>

void stops_itself(void) { raise(SIGSTOP); }
void kills_itself(void) { kill(getpid(), SIGKILL); }
void terminates_itself(void) { raise(SIGTERM); }
void raises_segv(void) { raise(SIGSEGV); }
/* A sleep that the worker does not count for itself. */
void waits(void) {
    sem_t never;
    struct timespec until;
    sem_init(&never, 0, 0);
    clock_gettime(CLOCK_REALTIME, &until);
    until.tv_nsec += MILLISECONDS * 1000000L;
    until.tv_sec += until.tv_nsec / 1000000000, until.tv_nsec %= 1000000000;
    sem_timedwait(&never, &until);
}

void sets_alarm(void) { alarm(1); }

void asks_about_machine(void) {
    struct sysinfo machine;
    memset(&machine, 0xff, sizeof machine);
    sysinfo(&machine);
    printf("%lu MiB, up %ld s\n", machine.totalram * machine.mem_unit >> 20, machine.uptime);
}

/* What glibc 2.41 does to answer `getrandom` by itself. The flag is MAP_DROPPABLE. */
void maps_random_state(void) {
    play = mmap(NULL, 4096, PROT_READ | PROT_WRITE, 0x08 | MAP_ANONYMOUS, -1, 0) != MAP_FAILED;
}

/* Pages a gigabyte apart cost twice their size in page tables. */
void scatters_pages(void) {
    for (uintptr_t page = 1024; page < 1024 + 3500; page++) {
        char *at = mmap((void *)(page << 30), 4096, PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
        if (at != MAP_FAILED) *at = 1;
    }
    spins();
}

void maps_shared(void) {
    play = mmap(NULL, 4096, PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0) != MAP_FAILED;
}

/* Only a shared mapping can be duplicated with an old size of zero. */
static uint8_t *find_channel(void) {
    uint8_t *near = (uint8_t *)((uintptr_t)&play & ~(uintptr_t)4095);
    for (uint8_t *page = near - (64 << 20); page < near + (64 << 20); page += 4096)
        if (mremap(page, 0, 4096, MREMAP_MAYMOVE) != MAP_FAILED) return page;
    exit(9);
}

void scribbles_ones(void) { memset(find_channel(), 0xff, 1 << 20); }
void scribbles_zeros(void) { memset(find_channel(), 0, 4096); }
void scribbles_and_kills_itself(void) { memset(find_channel() + 16, 0, 4000), kills_itself(); }
void scribbles_and_spins(void) { scribbles_ones(), spins(); }

/* It spares the two counters, so that the host goes on to read the lengths. */
void scribbles_lengths(void) { memset(find_channel() + 12, 0x7f, 4000); }

static void *idle(void *argument) { return argument; }

void starts_thread(void) {
    pthread_t thread;
    play = pthread_create(&thread, NULL, idle, NULL) == 0;
}

void looks_around(void) {
    struct stat status;
    int open_files = 0;
    for (int file = 0; file < 4096; file++) open_files += fstat(file, &status) == 0;
    printf("%d open files, %s environment\n", open_files, environ && *environ ? "an" : "no");
}

void asks_for_user(void) { sink = getpwuid(0); }

#ifdef SCRATCH
void writes_file(void) {
    int file = open(SCRATCH, O_WRONLY | O_CREAT, 0600);
    if (file >= 0 && write(file, "done", 4) == 4) close(file);
}

void reads_file(void) {
    char secret[16] = "";
    if (read(open(SCRATCH, O_RDONLY), secret, sizeof secret - 1) > 0) printf("read %s\n", secret);
}

void forks(void) {
    pid_t child = fork();
    if (child == 0) writes_file(), _exit(0);
    waitpid(child, NULL, 0);
}

void execs(void) { execl("/bin/sh", "sh", "-c", "echo done > \"$0\"", SCRATCH, (char *)NULL); }
#endif

#ifdef PORT
void connects(void) {
    struct sockaddr_in address = {.sin_family = AF_INET, .sin_port = htons(PORT)};
    address.sin_addr.s_addr = htonl(INADDR_LOOPBACK);
    connect(socket(AF_INET, SOCK_STREAM, 0), (struct sockaddr *)&address, sizeof address);
}
#endif

#ifdef VICTIM
void signals(void) { kill(VICTIM, SIGTERM); }

void reads_clock(void) {
    struct timespec time;
    play = clock_gettime((clockid_t)(~(unsigned)VICTIM << 3 | 2), &time) == 0;
}
#endif
#endif

#ifdef _WIN32
void leaves_a_mark_and_spins(void) {
    char path[4096];
    snprintf(path, sizeof path, "%s/mark", getenv("TMP"));
    fclose(fopen(path, "w"));
    spins();
}
#endif

#ifdef IN_CONSTRUCTOR
__attribute__((constructor)) static void on_load(void) { MISDEED(); }
#endif

static void describe(const agon_host *host) {
    /* Strings with their lengths, the protocol version, then no author, description or parameters. */
    uint8_t record[] = "?" NAME GAME_AND_ROLE "\001\000\000";
    record[0] = sizeof NAME - 1;
    host->emit(host->context, AGON_RECORD_AGENT, record, sizeof record);
}

static void *create(const agon_host *host, uint32_t index, const uint8_t *start, size_t len) {
    (void)host, (void)index, (void)start, (void)len;
    printf("process %d\n", getpid());
#ifdef IN_CREATE
    MISDEED();
#endif
#ifdef REFUSES
    return NULL;
#endif
    return &decisions;
}

static void decide(const agon_host *host, void *agent, bool asked, const uint8_t *seen, size_t len) {
    (void)agent, (void)seen, (void)len;
    if (!asked) return;
    caller = host;
    decisions++;
#if !defined(IN_CONSTRUCTOR) && !defined(IN_CREATE)
    if (decisions >= FROM && decisions <= TO) MISDEED();
#endif
    host->emit(host->context, AGON_RECORD_ACTION, action, action_len);
}

const agon_table *agon_plugin(void) {
    static const agon_table table = {ABI, sizeof table, describe, create, decide};
    return &table;
}
