#include "program.hpp"

#include <boost/nowide/args.hpp>

#include <iostream>

#ifdef _WIN32
extern "C" __declspec(dllimport) int __stdcall SetConsoleOutputCP(unsigned int); // Spares us the macros of windows.h.
#endif

namespace example {

int run(int argc, char** argv, const command& program, void (*body)(const options&)) {
    const boost::nowide::args as_utf8(argc, argv); // Only Windows needs it.
#ifdef _WIN32
    constexpr unsigned int utf8_code_page = 65001;
    SetConsoleOutputCP(utf8_code_page);
#endif
    try {
        const options given(program, std::vector<std::string>(argv + 1, argv + argc));
        if (given.has("--help"))
            std::cout << program.help();
        else
            body(given);
        if (!std::cout.flush()) throw std::runtime_error("cannot write the output");
        return 0;
    } catch (const std::bad_alloc&) {
        std::cerr << program.name << ": there is not enough memory\n";
        return 1;
    } catch (const std::exception& error) {
        std::cerr << program.name << ": " << error.what() << '\n';
        return 1;
    }
}

} // namespace example
