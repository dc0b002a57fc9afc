#include "tour.hpp"

int main() {
    std::printf("instruction set: %s\n", cj::batch::instruction_set().data());
    return tour().passes() ? 0 : 1;
}
