/* C as people write it. It counts on its user to include <stdint.h>. */
#include "base.h"

enum cond { COND_LT, COND_LE, COND_GT, COND_GE, COND_COUNT };
typedef enum { OP_NOP = 0, OP_ADD = 2, OP_PLUS = 2, OP_MUL = 5 } op_t;
enum shift { SHIFT_DOWN = -1, SHIFT_NONE, SHIFT_UP };
enum unit { UNIT_ALU = 1, UNIT_TEX = 200 };
enum { MAX_REGS = 64 };

typedef struct PACKED {
    op_t op : 3;        /* what to do with src[0] */
    enum cond cond : 2; // when to do it
    enum shift shift : 2;
    FLAG(type);
    reg_t dst;
    union PACKED {
        struct PACKED {
            uint16_t reg : 15;
            uint16_t neg : 1;
        };
        struct PACKED {
            int16_t offset : 10;
            uint16_t : 6;
        } rel;
        reg_t short_reg;
        int16_t imm : 11;
    };
    reg_t src[2];
    struct PACKED {
        uint8_t self : 3;
        uint8_t unaligned : 8;
        uint8_t isLast : 5;
    };
} alu_t;

struct slips {
    union {
        struct {
            uint32_t low : 16;
            uint32_t high : 15;
        } a, b;
        uint32_t raw;
    } first;
    uint32_t most : 30;
    uint32_t pushed : 4;
    uint32_t : 20;
};

/*
 * Gaps that are meant. See https://example.com/abi.
 *
 * - this is no list
 */
struct padded {
    unsigned a : 3, : 2, b : 1;
    unsigned : 0;
    /* dword1 */
    uint8_t new;
    /// Multiplies the result.
    float scale;
    int16_t grid[2][3]; /* rows,
                           then columns */
    enum cond wide_cond : 3;
    uint16_t : (8 + 5);
    uint8_t more[];
};

struct same_as_reg {
    uint8_t comp : 2;
    uint8_t num : 6;
};

struct list {
    struct {
        struct list *next;
    } links;
};

struct huge {
    uint8_t bytes[1024];
};

static inline int pick(int x) {
    struct local { int y; } z = {x};
    if (x) goto out;
out:
    return x ? z.y : 0;
}
