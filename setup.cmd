@echo off
rem Double-click this file to install ARGUS for your everyday browser, or to update it.
cd /d "%~dp0"
call npm --version >nul 2>nul
if errorlevel 1 (
  echo ARGUS needs Node. Install it from https://nodejs.org, then double-click this file again.
) else (
  call npm run --silent setup
)
pause
