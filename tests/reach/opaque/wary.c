/* Fails if it is being traced. */
#include <stddef.h>
#include <sys/ptrace.h>

static const char *volatile note;

int main(void) {
    note = "main, new";
    return ptrace(PTRACE_TRACEME, 0, NULL, NULL) != 0;
}
