@echo off
rem Double-click to start w2vgui on Windows.
where py >nul 2>nul && (set "PYTHON=py -3") || (set "PYTHON=python")
%PYTHON% "%~dp0bootstrap.py" run %*
if errorlevel 1 pause
