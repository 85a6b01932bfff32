@echo off
rem Starts rowsh. It needs Java 17 or later, from JAVA_HOME or the PATH. ROWSH_OPTS holds JVM options.
setlocal DisableDelayedExpansion

set "ROWSH_JAVA=java.exe"
if defined JAVA_HOME set "ROWSH_JAVA=%JAVA_HOME:"=%\bin\java.exe"

rem The line reads: openjdk full version "17.0.15+6"
set "ROWSH_JAVA_VERSION="
for /f "tokens=4" %%v in ('call "%%ROWSH_JAVA%%" -fullversion 2^>^&1 ^| findstr /c:"full version"') do set "ROWSH_JAVA_VERSION=%%~v"
if not defined ROWSH_JAVA_VERSION (
  >&2 echo rowsh: Java was not found; install Java 17 or later, or set JAVA_HOME
  exit /b 1
)
for /f "delims=.+-" %%v in ("%ROWSH_JAVA_VERSION%") do set "ROWSH_JAVA_MAJOR=%%v"
if %ROWSH_JAVA_MAJOR% lss 17 (
  >&2 echo rowsh: Java 17 or later is needed, but this one is %ROWSH_JAVA_VERSION%
  exit /b 1
)

set "ROWSH_JAVA_OPTIONS=-Dfile.encoding=UTF-8 -Djava.awt.headless=true -Xss16m -XX:-UsePerfData"
if %ROWSH_JAVA_MAJOR% geq 23 set "ROWSH_JAVA_OPTIONS=%ROWSH_JAVA_OPTIONS% --enable-native-access=ALL-UNNAMED --sun-misc-unsafe-memory-access=allow"

rem rowsh writes UTF-8, so the console shows that while it runs. chcp would swallow piped input.
for /f "tokens=2 delims=:." %%p in ('chcp ^<nul') do set "ROWSH_CODE_PAGE=%%p"
chcp 65001 <nul >nul
"%ROWSH_JAVA%" %ROWSH_JAVA_OPTIONS% %ROWSH_OPTS% -jar "%~dp0..\lib\rowsh.jar" %*
set "ROWSH_STATUS=%ERRORLEVEL%"
chcp %ROWSH_CODE_PAGE% <nul >nul
exit /b %ROWSH_STATUS%
