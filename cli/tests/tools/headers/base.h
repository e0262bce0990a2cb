#pragma once

#define PACKED __attribute__((packed))
#define FLAG(name) uint32_t name : 1

typedef struct PACKED {
    uint8_t comp : 2;
    uint8_t num : 6;
} reg_t;

struct never_used {
    int x;
};
