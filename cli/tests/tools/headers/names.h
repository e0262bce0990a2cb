/* Names that Rust, or the macro, has another use for. */
struct Result {
    unsigned char self : 1, Self : 1, _ : 1, __x : 1, x : 1, with_x : 1, gen : 1, _3d : 1;
};
struct Some { char a; };
struct foo { char b; };
struct FooFields { char c; };
struct foo_t { char d; };
enum dim { DIM_1D, DIM_2D };
enum format { RGB_5_6_5, RGB_56_5, Self, BITS, LAYOUT = 0 };
enum tables { ALU_ADD = 0, ALU_MUL = 1, TEX_LOAD = 0, TEX_STORE = 1 };
union wide {
    enum dim dims[2];
    enum { PICK_X, PICK_Y } pick;
    unsigned char all[32];
};
