// A disk that can lose power, fail and stall, for LD_PRELOAD on Linux. See disk.py.
//
// Each flush saves the file's bytes, or the folder's names, as $DISK/flushed/INODE.
#define _GNU_SOURCE
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

static char *place(char *path, const char *name, ino_t number) {
  const char *pattern = number ? "%s/%s/%lu" : "%s/%s";
  snprintf(path, PATH_MAX, pattern, getenv("DISK"), name, (unsigned long)number);
  return path;
}

static int is_on(const char *name) {
  char path[PATH_MAX];
  return access(place(path, name, 0), F_OK) == 0;
}

// With one more link, the inode's number cannot pass to another file.
static void pin(int folder, const char *name, ino_t inode) {
  char path[PATH_MAX];
  linkat(folder, name, AT_FDCWD, place(path, "pinned", inode), AT_SYMLINK_FOLLOW);
}

static void save_names(const char *folder, FILE *copy) {
  DIR *names = opendir(folder);
  for (struct dirent *each; (each = readdir(names));) {
    pin(dirfd(names), each->d_name, each->d_ino);
    char kind = each->d_type == DT_DIR ? 'd' : 'f';
    fprintf(copy, "%c %lu %s\n", kind, (unsigned long)each->d_ino, each->d_name);
  }
  closedir(names);
}

// Through the caller's own descriptor: closing another would drop SQLite's locks.
static void save_bytes(int file, FILE *copy) {
  char bytes[1 << 16];
  off_t at = 0;
  for (ssize_t count; (count = pread(file, bytes, sizeof bytes, at)) > 0; at += count)
    fwrite(bytes, 1, count, copy);
}

int fsync(int file) {
  char opened[PATH_MAX], draft[PATH_MAX], path[PATH_MAX];
  while (is_on("stalling")) {
    close(creat(place(path, "stalled", 0), 0600));
    usleep(1000);
  }
  if (is_on("failing")) return errno = EIO, -1;
  if (is_on("instant")) return 0;

  struct stat about;
  if (fstat(file, &about)) return -1;
  snprintf(opened, PATH_MAX, "/proc/self/fd/%d", file);
  FILE *copy = fopen(place(draft, "drafts", gettid()), "w");
  if (!copy) return -1;
  if (S_ISDIR(about.st_mode)) {
    save_names(opened, copy);
  } else {
    pin(AT_FDCWD, opened, about.st_ino);
    save_bytes(file, copy);
  }
  return fclose(copy) || rename(draft, place(path, "flushed", about.st_ino)) ? -1 : 0;
}

int fdatasync(int file) { return fsync(file); }
