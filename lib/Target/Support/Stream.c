//===- Stream.c - Copies that bypass the caches ---------------------------===//
//
// A store that bypasses the caches spares memory the read of the line that it
// overwrites, but only if it fills the line. So the end of a copy that stops
// inside a line waits for the copy that goes on from there. Tiles come back to
// their rows in one order, which makes the oldest such end the one to look at.
//
//===----------------------------------------------------------------------===//

#include "Support.h"

enum { LineBytes = 64, Capacity = 1024 };

typedef int64_t Line __attribute__((vector_size(LineBytes)));

struct Stream {
  /// The last bytes of each waiting copy, and where that copy ends.
  Line tails[Capacity];
  char *ends[Capacity];
  uint64_t oldest, next;
};
_Static_assert(sizeof(struct Stream) <= 73792, "see abi::kStreamBytes");

static void storeLine(char *to, const char *from) {
  Line line;
  __builtin_memcpy(&line, from, LineBytes);
  __builtin_nontemporal_store(line, (Line *)to);
}

static void storeOldest(struct Stream *stream) {
  uint64_t slot = stream->oldest++ % Capacity;
  size_t held = (uintptr_t)stream->ends[slot] % LineBytes;
  __builtin_memcpy(stream->ends[slot] - held,
                   (char *)&stream->tails[slot] + LineBytes - held, held);
}

void rotaStreamBegin(struct Stream *stream) {
  stream->oldest = stream->next = 0;
}

void rotaStreamCopy(struct Stream *stream, char *to, const char *from,
                    size_t bytes, uint64_t bypasses) {
  char *end = to + bytes;
  if (!bypasses || bytes < LineBytes) {
    __builtin_memcpy(to, from, bytes);
    return;
  }

  size_t held = (uintptr_t)to % LineBytes, head = -held % LineBytes;
  uint64_t slot = stream->oldest % Capacity;
  if (held && stream->oldest != stream->next && stream->ends[slot] == to) {
    Line joined[2] = {stream->tails[slot]};
    __builtin_memcpy(&joined[1], from, LineBytes);
    storeLine(to - held, (char *)joined + head);
    ++stream->oldest;
  } else if (held) {
    __builtin_memcpy(to, from, head);
  }
  for (size_t done = head; done + LineBytes <= bytes; done += LineBytes)
    storeLine(to + done, from + done);

  if ((uintptr_t)end % LineBytes == 0)
    return;
  if (stream->next - stream->oldest == Capacity)
    storeOldest(stream);
  slot = stream->next++ % Capacity;
  stream->ends[slot] = end;
  __builtin_memcpy(&stream->tails[slot], from + bytes - LineBytes, LineBytes);
}

void rotaStreamEnd(struct Stream *stream) {
  while (stream->oldest != stream->next)
    storeOldest(stream);
#ifdef __x86_64__
  // Other stores may pass those that bypass the caches.
  __builtin_ia32_sfence();
#endif
}
