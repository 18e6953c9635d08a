@echo off
rem Runs crossq on Windows. This launcher has not been run.
setlocal
set "JAVA=java"
if defined JAVA_HOME set "JAVA=%JAVA_HOME%\bin\java"
"%JAVA%" -Xss8m -Dfile.encoding=UTF-8 %JAVA_OPTS% %CROSSQ_JAVA_OPTS% -jar "%~dp0..\lib\crossq.jar" %*
exit /b %ERRORLEVEL%
