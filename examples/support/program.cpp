#include "program.hpp"

#include <filesystem>
#include <iostream>

#ifdef _WIN32 // These spare us the macros of windows.h.
extern "C" __declspec(dllimport) int __stdcall SetConsoleOutputCP(unsigned int);
extern "C" __declspec(dllimport) wchar_t* __stdcall GetCommandLineW();
extern "C" __declspec(dllimport) wchar_t** __stdcall CommandLineToArgvW(const wchar_t*, int*);
#endif

namespace example {

int run(int argc, char** argv, const command& program, void (*body)(const options&)) {
    try {
        std::vector<std::string> arguments(argv + 1, argv + argc);
#ifdef _WIN32 // There, argv and the console are in a legacy code page.
        constexpr unsigned int utf8_code_page = 65001;
        SetConsoleOutputCP(utf8_code_page);
        wchar_t** const wide = CommandLineToArgvW(GetCommandLineW(), &argc);
        arguments.clear();
        for (int i = 1; i < argc; ++i) {
            const std::u8string text = std::filesystem::path(wide[i]).u8string();
            arguments.emplace_back(text.begin(), text.end());
        }
#endif
        const options given(program, arguments);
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
