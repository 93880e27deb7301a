@echo off
rem Runs Tidemark on Windows. In a clone, it first builds if a source is newer than the last build.
setlocal
set "TIDEMARK_HOME=%~dp0."
set "JAVA=java"
if defined JAVA_HOME set "JAVA=%JAVA_HOME%\bin\java"
set "LIB=%TIDEMARK_HOME%\lib"
if not exist "%TIDEMARK_HOME%\pom.xml" goto run

set "LIB=%TIDEMARK_HOME%\target\lib"
pushd "%TIDEMARK_HOME%"
powershell -NoProfile -Command "$jar = Get-Item target\lib\tidemark-comparison-*.jar -ErrorAction Ignore | Select-Object -Last 1; $sources = @(Get-Item pom.xml, *\pom.xml, data\zones.csv) + @(Get-Item *\src\main | Get-ChildItem -Recurse); if (-not $jar -or ($sources | Where-Object LastWriteTime -gt $jar.LastWriteTime)) { exit 1 }"
if not errorlevel 1 goto built
echo Building Tidemark... 1>&2
if not exist target mkdir target
for /d %%m in (*) do if exist "%%m\target\classes\META-INF" rmdir /s /q "%%m\target\classes\META-INF"
call mvn --batch-mode --quiet -Dquick -Dmaven.test.skip package >target\build.log 2>&1
if errorlevel 1 goto failed
:built
popd

:run
for %%J in ("%LIB%\tidemark-comparison-*.jar") do set "JAR=%%~fJ"
rem A JVM that cannot start exits with 1, which here means "differ". A dry run does all but call the program.
"%JAVA%" --dry-run "@%TIDEMARK_HOME%\data\jvm.options" -jar "%JAR%" 1>&2 || exit /b 2
rem Libraries unpack themselves into the temporary folder, and can be deleted only once Java has ended.
set "SCRATCH=%TEMP%\tidemark-scratch-%RANDOM%-%TIME:~-2%"
mkdir "%SCRATCH%" || exit /b 2
rem Tidemark writes UTF-8. The console gets its own code page back afterwards.
for /f "tokens=2 delims=:." %%P in ('chcp') do set "CODE_PAGE=%%P"
chcp 65001 >nul <nul
"%JAVA%" "@%TIDEMARK_HOME%\data\jvm.options" "-Dtidemark.home=%TIDEMARK_HOME%" "-Djava.io.tmpdir=%SCRATCH%" "-Dtidemark.scratch=%SCRATCH%" -jar "%JAR%" %*
set "STATUS=%errorlevel%"
if exist "%SCRATCH%" rmdir /s /q "%SCRATCH%" 2>nul
chcp %CODE_PAGE% >nul <nul
exit /b %STATUS%

:failed
echo tidemark: The build failed. Its log is "%CD%\target\build.log" 1>&2
popd
exit /b 2
