// Runs a learner's C++ in a forked process for each board, so that none sees another's globals.
// It is compiled apart from their file, so that no macro clashes. It calls none of the functions
// whose names a learner may give to a global, such as `read` and `open`.
// judge/harnessed.py describes the requests and the replies.
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include <exception>
#include <new>

#ifdef _WIN32
#define NOWHERE "NUL"
#else
#include <sys/resource.h>
#include <sys/wait.h>
#define NOWHERE "/dev/null"
#endif

static const int REPLIED = 77;
static FILE *replies;
char carom_request[64];

static void say(const char *kind, const char *text) {
    fprintf(replies, "\n\036carom %s %.300s\n", kind, text);
    fflush(replies);
}

static void say_peak(long most) {
    char kilobytes[24];
#ifdef __APPLE__
    most /= 1024;
#endif
    snprintf(kilobytes, sizeof kilobytes, "%ld", most);
    say("peak", kilobytes);
}

[[noreturn]] void carom_reply(const char *kind, const char *text) {
#ifndef _WIN32
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    say_peak(usage.ru_maxrss);
#endif
    say(kind, text);
    _exit(REPLIED);
}

static void on_uncaught() {
    try {
        if (std::current_exception()) throw;
    } catch (const std::bad_alloc &) {
        carom_reply("memory", "");
    } catch (const std::exception &error) {
        carom_reply("crash 0 uncaught exception:", error.what());
    } catch (...) {
    }
    abort();
}

// Whether this is the process that runs the board. The other one waits for it, and replies.
static bool branch_off() {
#ifndef _WIN32
    if (fork() != 0) {
        int status = 0;
        char code[8];
        struct rusage usage;
        wait4(-1, &status, 0, &usage);
        if (WIFEXITED(status) && WEXITSTATUS(status) != REPLIED) say_peak(usage.ru_maxrss);
        snprintf(code, sizeof code, "%d", WEXITSTATUS(status));
        if (WIFSIGNALED(status)) {
            say("crash 0", strsignal(WTERMSIG(status)));
        } else if (WEXITSTATUS(status) != REPLIED) {
            say("ended", code);
        }
        return false;
    }
    struct rlimit stack;  // the sites allow far deeper recursion than a shell does
    getrlimit(RLIMIT_STACK, &stack);
    stack.rlim_cur = stack.rlim_max < 120 << 20 ? stack.rlim_max : 120 << 20;
    setrlimit(RLIMIT_STACK, &stack);
#endif
    return true;
}

// This runs before the constructors of the learner's globals, which may read or print.
__attribute__((constructor(101))) static void serve() {
    dup2(0, 20);
    dup2(1, 21);
    FILE *requests = fdopen(20, "r");
    replies = fdopen(21, "w");
    say("ready", "");
    do {
        if (!fgets(carom_request, sizeof carom_request, requests)) _exit(0);
    } while (!branch_off());
    bool is_whole = carom_request[0] == 't';
    freopen(is_whole ? "carom.in" : NOWHERE, "r", stdin);
    freopen(is_whole ? "carom.out" : NOWHERE, "w", stdout);
#ifndef CAROM_FIND_LINE  // there, an exception must abort where it is thrown
    freopen(NOWHERE, "w", stderr);
    std::set_terminate(on_uncaught);
#endif
}
