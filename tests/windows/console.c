// Runs a command, waits for the number of a console event on standard input, and delivers that as
// Windows does: on a new thread in the program. Wine by itself delivers only Ctrl-C.
//
//     console.exe COMMAND_LINE

#include <stdio.h>
#include <windows.h>

int wmain(int argc, wchar_t **argv) {
  STARTUPINFOW startup = {.cb = sizeof startup};
  PROCESS_INFORMATION child;
  unsigned long long event;
  DWORD status;
  FARPROC deliver = GetProcAddress(GetModuleHandleW(L"kernelbase"), "CtrlRoutine");
  // The command must not outlive a test that kills this program.
  HANDLE job = CreateJobObjectW(NULL, NULL);
  JOBOBJECT_EXTENDED_LIMIT_INFORMATION limits = {
      .BasicLimitInformation.LimitFlags = JOB_OBJECT_LIMIT_KILL_ON_JOB_CLOSE};
  SetInformationJobObject(job, JobObjectExtendedLimitInformation, &limits, sizeof limits);
  if (argc != 2 || !deliver ||
      !CreateProcessW(NULL, argv[1], NULL, NULL, TRUE, 0, NULL, NULL, &startup, &child) ||
      !AssignProcessToJobObject(job, child.hProcess) || scanf("%llu", &event) != 1 ||
      !CreateRemoteThread(child.hProcess, NULL, 0, (void *)deliver, (void *)event, 0, NULL)) {
    fprintf(stderr, "console: error %lu\n", GetLastError());
    return 2;
  }
  WaitForSingleObject(child.hProcess, INFINITE);
  GetExitCodeProcess(child.hProcess, &status);
  return (int)status;
}
