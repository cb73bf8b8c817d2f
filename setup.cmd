@echo off
rem Double-click this file to install ARGUS for your everyday browser, or to update it.
rem Unlike cd, this also enters a folder on the network.
pushd "%~dp0"
call npm --version >nul 2>nul
if errorlevel 1 (
  echo ARGUS needs Node. Install it from https://nodejs.org, then double-click this file again.
) else if not exist package.json (
  echo Unpack the whole ARGUS folder first: right-click the ZIP file and choose Extract All. Then double-click this file there.
) else (
  call npm run --silent setup
)
popd
pause
