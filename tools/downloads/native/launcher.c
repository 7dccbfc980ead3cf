/* Mozu.exe, and with TERMINAL defined bin\mozu.exe: runs `python -m launcher`, or says why it cannot. */

#include <windows.h>
#include <shlwapi.h>
#include <stdio.h>

#include "texts.h" /* written from languages/ by the build */

#ifdef TERMINAL
enum { DEPTH = 2, FLAGS = 0 };
#define PLACE L"terminal"
#else
enum { DEPTH = 1, FLAGS = CREATE_NO_WINDOW }; /* a hidden console, which the game's workers share */
#define PLACE L"window"
#endif

enum { LONGEST = 32768 }; /* of a path or a command line */
static wchar_t home[LONGEST], path[LONGEST], command[LONGEST];

static int fail(const wchar_t *english, const wchar_t *japanese) {
#ifdef TERMINAL
    (void)japanese;
    fwprintf(stderr, L"error: %ls\n", english);
#else
    BOOL is_japanese = PRIMARYLANGID(GetUserDefaultUILanguage()) == LANG_JAPANESE;
    MessageBoxW(NULL, is_japanese ? japanese : english, L"Mozu", MB_ICONERROR | MB_SETFOREGROUND);
#endif
    return 1;
}

static BOOL has(const wchar_t *name) {
    _snwprintf(path, LONGEST - 1, L"%ls\\%ls", home, name);
    return GetFileAttributesW(path) != INVALID_FILE_ATTRIBUTES;
}

static DWORD run_python(const wchar_t *options, const wchar_t *arguments) {
    STARTUPINFOW start = {.cb = sizeof start, .dwFlags = STARTF_USESTDHANDLES};
    PROCESS_INFORMATION python;
    DWORD status = 1;
    start.hStdInput = GetStdHandle(STD_INPUT_HANDLE);
    start.hStdOutput = GetStdHandle(STD_OUTPUT_HANDLE);
    start.hStdError = GetStdHandle(STD_ERROR_HANDLE);
    _snwprintf(command, LONGEST - 1, L"\"%ls\\python\\mozu-python.exe\" -I -B %ls %ls", home, options, arguments);
    if (CreateProcessW(NULL, command, NULL, NULL, TRUE, FLAGS, NULL, NULL, &start, &python)) {
        WaitForSingleObject(python.hProcess, INFINITE);
        GetExitCodeProcess(python.hProcess, &status);
    }
    return status;
}

/* So that whoever ends this program leaves no game behind. */
static void take_children_along(void) {
    JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {0};
    HANDLE job = CreateJobObjectW(NULL, NULL);
    limits.BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE;
    SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits);
    AssignProcessToJobObject(job, GetCurrentProcess());
}

static BOOL WINAPI leave_to_the_game(DWORD event) {
    return event == CTRL_C_EVENT || event == CTRL_BREAK_EVENT;
}

int wmain(void) {
    GetModuleFileNameW(NULL, home, LONGEST);
    for (int up = 0; up < DEPTH; up++) {
        wchar_t *last = wcsrchr(home, L'\\');
        if (last) *last = L'\0';
    }
    if (!has(L"unpacked.txt") || !has(L"python\\mozu-python.exe")) return fail(INCOMPLETE_EN, INCOMPLETE_JA);

    SetEnvironmentVariableW(L"PYTHONEXECUTABLE", NULL); /* Python heeds these two in spite of -I */
    SetEnvironmentVariableW(L"__PYVENV_LAUNCHER__", NULL);
    SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX);
    SetConsoleCtrlHandler(leave_to_the_game, TRUE);
    AllowSetForegroundWindow(ASFW_ANY);
    take_children_along();
    if (run_python(L"-c \"import launcher.__main__\"", L"")) return fail(NO_PYTHON_EN, NO_PYTHON_JA);
    return run_python(L"-m launcher " PLACE, PathGetArgsW(GetCommandLineW()));
}
