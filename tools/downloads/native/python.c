/* python.exe under the game's name and icon, which the taskbar and the firewall then show. */

#include <wchar.h>

/* A laptop with two graphics cards draws with the fast one for a program that has these. */
__declspec(dllexport) unsigned long NvOptimusEnablement = 1;
__declspec(dllexport) int AmdPowerXpressRequestHighPerformance = 1;

__declspec(dllimport) int Py_Main(int count, wchar_t **arguments);

int wmain(int count, wchar_t **arguments) {
    return Py_Main(count, arguments);
}
