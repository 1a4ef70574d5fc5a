/* Does what a tracer can get wrong, and prints the name of each thing that works. */
#define _GNU_SOURCE
#include <dlfcn.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#define CHANGED(name) \
    __attribute__((noipa)) void name(void) { note = #name ", new"; }

static const char *volatile note;
static volatile sig_atomic_t traps, others;

CHANGED(in_handler)
CHANGED(while_blocked)
CHANGED(while_ignored)
CHANGED(in_threads)
CHANGED(in_child)
CHANGED(never)

static void on_trap(int signal) {
    in_handler();
    traps += signal == SIGTRAP;
}

static void on_other(int signal) { others += signal == SIGUSR1 || signal == SIGRTMIN; }

static void *work(void *result) {
    in_threads();
    return result;
}

static void expect(int holds, const char *name) { printf("%s%s ", holds ? "" : "NO-", name); }

int main(void) {
    signal(SIGTRAP, on_trap);
    raise(SIGTRAP);
    __asm__ volatile("int3");
    expect(traps == 2, "traps");

    signal(SIGUSR1, on_other);
    signal(SIGRTMIN, on_other);
    raise(SIGUSR1);
    raise(SIGRTMIN);
    expect(others == 2, "handlers");

    sigset_t all, usual, kept;
    sigfillset(&all);
    sigprocmask(SIG_SETMASK, &all, &usual);
    while_blocked();
    sigprocmask(SIG_SETMASK, &usual, &kept);
    raise(SIGTRAP);
    expect(sigismember(&kept, SIGTRAP) && traps == 3, "mask");

    signal(SIGTRAP, SIG_IGN);
    while_ignored();
    expect(raise(SIGTRAP) == 0 && traps == 3, "ignored");
    signal(SIGTRAP, SIG_DFL);

    pthread_t threads[8];
    int joined = 0;
    for (int index = 0; index < 8; index++) pthread_create(&threads[index], NULL, work, NULL);
    for (int index = 0; index < 8; index++) joined += pthread_join(threads[index], NULL) == 0;
    expect(joined == 8, "threads");

    int status;
    pid_t child = fork();
    if (child == 0) {
        prctl(PR_SET_DUMPABLE, 0);
        raise(SIGSTOP);
        in_child();
        raise(SIGTERM);
        _exit(1);
    }
    waitpid(child, &status, WUNTRACED);
    usleep(20000);
    expect(WIFSTOPPED(status) && waitpid(child, &status, WNOHANG) == 0, "stop");
    kill(child, SIGCONT);
    waitpid(child, &status, 0);
    expect(WIFSIGNALED(status) && WTERMSIG(status) == SIGTERM, "child");

    int (*plug_in)(void) = (int (*)(void))dlsym(dlopen("./libplug.so", RTLD_NOW), "plug_in");
    expect(plug_in(), "library");
    return 7;
}
