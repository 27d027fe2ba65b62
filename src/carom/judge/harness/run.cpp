// Runs a learner's C++ file. It is compiled apart from theirs, so that no name or macro clashes.
// judge/program.py describes the replies.
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include <exception>
#include <new>

#ifdef _WIN32
#define NOWHERE "NUL"
#else
#include <sys/wait.h>
#define NOWHERE "/dev/null"
#endif

double carom_call(char *rows);  // in call.cpp

static const int REPLIED = 77;
static FILE *requests, *replies;

// This must happen before the constructors of the learner's globals, which may read or print.
__attribute__((constructor(101))) static void muffle() {
    dup2(0, 20);
    dup2(1, 21);
    requests = fdopen(20, "r");
    replies = fdopen(21, "w");
    int nowhere = open(NOWHERE, O_RDWR);
    dup2(nowhere, 0);
    dup2(nowhere, 1);
#ifndef CAROM_FIND_LINE
    dup2(nowhere, 2);
#endif
}

static void reply(const char *kind, const char *text) {
    fprintf(replies, "\n\036carom %s %.300s\n", kind, text);
    fflush(replies);
}

static void answer(char *request) {
    char text[400];
#ifndef CAROM_FIND_LINE  // there, an exception must abort where it is thrown
    try {
#endif
        snprintf(text, sizeof text, "%.0f", carom_call(strchr(request, ' ') + 1));
        reply("answer", text);
#ifndef CAROM_FIND_LINE
    } catch (const std::bad_alloc &) {
        reply("memory", "");
    } catch (const std::exception &error) {
        reply("crash 0 uncaught exception:", error.what());
    }
#endif
    _exit(REPLIED);
}

int main() {
    static char request[1 << 15];
    reply("ready", "");
    while (fgets(request, sizeof request, requests)) {
#ifdef _WIN32
        answer(request);
#else
        // As on the contest site, no call sees what another left in the globals.
        if (fork() == 0) answer(request);
        int status = 0;
        waitpid(-1, &status, 0);
        if (WIFSIGNALED(status)) {
            reply("crash 0", strsignal(WTERMSIG(status)));
        } else if (WEXITSTATUS(status) != REPLIED) {
            reply("crash 0", "the program exited inside solution");
        }
#endif
    }
    _exit(0);
}
