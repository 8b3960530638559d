// Preloaded into the command, this runs the shell command $FAULT within one
// call of the function $FAULT_AT. If that command fails, the disk is full.

#define _GNU_SOURCE
#include <errno.h>
#include <fcntl.h>
#include <spawn.h>
#include <stdlib.h>
#include <string.h>
#include <sys/syscall.h>
#include <sys/wait.h>
#include <unistd.h>

// $FAULT_SKIP calls pass first. `system` would ignore SIGINT while it waits.
static int fails(const char *Function) {
  static int Calls;
  const char *At = getenv("FAULT_AT"), *Skip = getenv("FAULT_SKIP");
  if (!At || strcmp(At, Function) != 0 ||
      Calls++ != (Skip ? strtol(Skip, NULL, 10) : 0))
    return 0;
  char *Command[] = {"sh", "-c", getenv("FAULT"), NULL};
  pid_t Shell;
  int Status = 0;
  if (posix_spawn(&Shell, "/bin/sh", NULL, NULL, Command, environ) != 0)
    abort();
  waitpid(Shell, &Status, 0);
  errno = ENOSPC;
  return WIFEXITED(Status) && WEXITSTATUS(Status) != 0;
}

int fsync(int Descriptor) {
  return fails("fsync") ? -1 : syscall(SYS_fsync, Descriptor);
}

int rename(const char *From, const char *To) {
  return fails("rename")
             ? -1
             : syscall(SYS_renameat2, AT_FDCWD, From, AT_FDCWD, To, 0);
}
