/* The 64-bit instruction word of VideoCore IV's QPUs, written for the porting guide. */
#include <stdint.h>

enum add_op {
    ADD_NOP, ADD_FADD, ADD_FSUB, ADD_FMIN, ADD_FMAX, ADD_FMINABS, ADD_FMAXABS, ADD_FTOI, ADD_ITOF,
    ADD_ADD = 12, ADD_SUB, ADD_SHR, ADD_ASR, ADD_ROR, ADD_SHL, ADD_MIN, ADD_MAX, ADD_AND, ADD_OR,
    ADD_XOR, ADD_NOT, ADD_CLZ, ADD_V8ADDS = 30, ADD_V8SUBS
};

enum mux { MUX_R0, MUX_R1, MUX_R2, MUX_R3, MUX_R4, MUX_R5, MUX_A, MUX_B };

struct alu {
    enum mux mul_b : 3, mul_a : 3, add_b : 3, add_a : 3;
    uint32_t raddr_b : 6; /* or a small immediate */
    uint32_t raddr_a : 6;
    enum add_op op_add : 5;
    uint32_t op_mul : 3;

    uint32_t waddr_mul : 6, waddr_add : 6;
    uint32_t ws : 1; /* the adder writes file B, and the multiplier file A */
    uint32_t sf : 1; /* set the flags */
    uint32_t cond_mul : 3, cond_add : 3;
    uint32_t pack : 4, pm : 1, unpack : 3;
    uint32_t sig : 4; /* 0 to 13 */
};

struct load {
    uint32_t value;

    uint32_t waddr_mul : 6, waddr_add : 6, ws : 1, sf : 1;
    uint32_t cond_mul : 3, cond_add : 3;
    uint32_t pack : 4, pm : 1, mode : 3;
    uint32_t sig : 4; /* 14 */
};

struct branch {
    int32_t target;

    uint32_t waddr_mul : 6, waddr_add : 6, ws : 1;
    uint32_t raddr_a : 5;
    uint32_t reg : 1; /* add the register at raddr_a */
    uint32_t rel : 1; /* add the address of the fourth instruction on */
    uint32_t cond : 4;
    uint32_t : 4;
    uint32_t sig : 4; /* 15 */
};

union instr {
    struct alu alu;
    struct load load;
    struct branch branch;
};
