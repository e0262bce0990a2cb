#include <array>
#include <cstdint>

namespace isa {

enum class Size : std::uint8_t { Byte, Half, Word, Quad };

inline const char *syntax() { return R"x(it's "{)x"; }

struct Header {
    std::uint16_t opcode : 7;
    std::uint16_t : 9;
};

template <int N> struct Imm {
    std::int16_t value : N;
    std::uint16_t scale : 16 - N;
};

class Load : public Header {
public:
    static constexpr int kOpcode = 3;
    enum Mode : std::uint8_t { kDirect, kIndirect };
    Size size : 2;
    Mode mode : 1;
    bool cached : 1;
    std::uint8_t : 4;
    char16_t bank;
    Imm<12> offset;

    int twice() const { return 2 * opcode; }
};

union Any {
    Load load;
    Header header;
    double number;
};

namespace v1 { struct Inst { std::array<std::uint8_t, 2> bytes; }; }
namespace v2 { struct Inst { std::array<Imm<12>, 2> halves; }; }

struct Visitor {
    virtual ~Visitor() {}
    int depth;
};

} // namespace isa
