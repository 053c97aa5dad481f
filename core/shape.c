#include "core/shape.h"

#include <sys/random.h>

typedef uint8_t byte_vector __attribute__((vector_size(16)));
typedef uint64_t word_vector __attribute__((vector_size(16)));
__extension__ typedef unsigned __int128 wide_word;

static uint64_t secret[2] = {UINT64_C(0xa0761d6478bd642f), UINT64_C(0xe7037ed1a0b428db)};

/* The top bits keep a key from equalling ASCII text. */
__attribute__((constructor)) static void draw_secret(void) {
    if (getrandom(secret, sizeof secret, GRND_NONBLOCK) < 0)
        return;
    secret[0] |= UINT64_C(1) << 63;
    secret[1] |= UINT64_C(1) << 63;
}

static uint64_t multiply_and_fold(uint64_t a, uint64_t b) {
    const wide_word product = (wide_word)a * b;
    return (uint64_t)product ^ (uint64_t)(product >> 64);
}

/* xxHash would need the folded text in memory first, which costs as much as hashing it. */
static uint64_t absorb(uint64_t hash, const char *sixteen) {
    byte_vector bytes;
    memcpy(&bytes, sixteen, sizeof bytes);
    const byte_vector values = bytes - '0';
    const word_vector words = (word_vector)(bytes - (values & (byte_vector)(values < 10)));
    return multiply_and_fold(words[0] ^ secret[0], words[1] ^ hash);
}

fl_shape fl_shape_of(fl_text text) {
    uint64_t hash = secret[1];
    if (text.length < sizeof(byte_vector)) {
        char padded[sizeof(byte_vector)] = {0};
        memcpy(padded, text.length ? text.data : "", text.length);
        hash = absorb(hash, padded);
    } else {
        const size_t last = text.length - sizeof(byte_vector);
        for (size_t at = 0; at < last; at += sizeof(byte_vector))
            hash = absorb(hash, text.data + at);
        hash = absorb(hash, text.data + last);
    }
    hash = multiply_and_fold(hash ^ secret[1], text.length ^ secret[0]);
    return hash ? hash : 1;
}
