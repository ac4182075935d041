@echo off
setlocal
rem Double-click to start w2vgui on Windows.
where py >nul 2>nul && (set "PYTHON=py -3") || (set "PYTHON=python")
%PYTHON% "%~dp0bootstrap.py" run %*
set RESULT=%errorlevel%
rem A crash gives a negative code, which "if errorlevel 1" would miss.
if %RESULT% neq 0 pause
exit /b %RESULT%
