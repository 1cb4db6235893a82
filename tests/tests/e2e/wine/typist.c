// Runs a command in this console, and puts records there that Wine's own keyboard never makes.
//
//     typist FILE COMMAND
//
// It follows FILE. Each line is one write: the down, virtual key, character and modifiers of each
// record, as numbers. It ends as the command does.

#include <stdio.h>
#include <windows.h>

static void type(HANDLE console, const char *line) {
    static INPUT_RECORD records[256];
    DWORD count = 0, written;
    unsigned down, key, character, modifiers;
    int length;
    while (count < ARRAYSIZE(records) &&
           sscanf(line, "%u %u %u %u%n", &down, &key, &character, &modifiers, &length) == 4) {
        records[count++] = (INPUT_RECORD){KEY_EVENT, {{down, 1, key, 0, {character}, modifiers}}};
        line += length;
    }
    WriteConsoleInputW(console, records, count, &written);
}

int wmain(int count, wchar_t **arguments) {
    STARTUPINFOW startup = {sizeof startup};
    PROCESS_INFORMATION child;
    FILE *strokes = count == 3 ? _wfopen(arguments[1], L"rb") : NULL;
    if (!strokes || !CreateProcessW(NULL, arguments[2], NULL, NULL, TRUE, 0, NULL, NULL, &startup, &child)) {
        return 2;
    }
    char line[8192];
    while (WaitForSingleObject(child.hProcess, 50) == WAIT_TIMEOUT) {
        // Forgets that the file had ended.
        fseek(strokes, 0, SEEK_CUR);
        if (fgets(line, sizeof line, strokes)) {
            type(GetStdHandle(STD_INPUT_HANDLE), line);
        }
    }
    DWORD status;
    GetExitCodeProcess(child.hProcess, &status);
    return status;
}
