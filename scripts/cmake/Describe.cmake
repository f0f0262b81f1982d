# Writes the manual page and the shell completions from the output of PROGRAM.
function(lines_of variable)
  execute_process(COMMAND "${PROGRAM}" ${ARGN} OUTPUT_VARIABLE text COMMAND_ERROR_IS_FATAL ANY)
  string(REPLACE ";" "," text "${text}")
  string(REPLACE "\n" ";" text "${text}")
  set(${variable} "${text}" PARENT_SCOPE)
endfunction()

function(append_item variable term text)
  string(REPLACE "-" "\\-" term "${term}")
  set(${variable} "${${variable}}.TP\n.B ${term}\n\\&${text}\n" PARENT_SCOPE)
endfunction()

lines_of(lines --list-rules)
foreach(line IN LISTS lines)
  if(line MATCHES "^([a-z-]+) +([a-z]+) +(.*)")
    string(APPEND rules " ${CMAKE_MATCH_1}")
    append_item(man_rules "${CMAKE_MATCH_1}" "${CMAKE_MATCH_3} Default: ${CMAKE_MATCH_2}.")
  endif()
endforeach()

set(words_RULE "${rules}")
set(words_RULES "${rules}")
set(words_LEVEL "error warning note")
set(words_NAME "std cuda hip opencl level-zero windows x11")
set(words_TARGET "i686 aarch64 musl mingw libc++")
set(words_NAME_FILE "text json sarif rdjson gitlab github junit markdown html")

lines_of(lines --help)
foreach(line IN LISTS lines)
  if(line MATCHES "^([A-Z][a-z ]+):$")
    string(APPEND man_options ".SS ${CMAKE_MATCH_1}\n")
  elseif(line MATCHES "^  (-[a-z-]+) ([^ ]*) +(.*)")
    set(option "${CMAKE_MATCH_1}")
    set(value "${CMAKE_MATCH_2}")
    set(text "${CMAKE_MATCH_3}")
    append_item(man_options "${option} ${value}" "${text}")
    string(APPEND options " ${option}")
    string(REGEX REPLACE "\\[=(.*)\\]" "_\\1" kind "${value}")
    set(action "")
    if(DEFINED words_${kind})
      string(APPEND bash_cases "    ${option}) words='${words_${kind}}' ;;\n")
      set(action ":value:(${words_${kind}})")
    elseif(value)
      set(action ":value:_files")
    endif()
    string(APPEND zsh_options "  '*${option}[${text}]${action}' \\\n")
  endif()
endforeach()

file(CONFIGURE OUTPUT hdrcheck.1 @ONLY CONTENT [[
.TH HDRCHECK 1 "" "hdrcheck @VERSION@"
.SH NAME
hdrcheck \- check interop headers and GPU kernel names at compile time
.SH SYNOPSIS
.B hdrcheck
[\fIOPTION\fR]... \fIPATH\fR... [\-\- \fICOMPILER-FLAG\fR...]
.SH DESCRIPTION
Parses every C, C++, SYCL, CUDA or HIP header below \fIPATH\fR alone, with the others and under the
feature macros. Sources get the kernel and deprecated-name rules. The code is never run.
.SH OPTIONS
@man_options@.SH RULES
@man_rules@.SH EXIT STATUS
0 if clean; 1 for findings at or above \-\-fail\-on; 2 for bad usage, bad configuration, nothing to
check, or anything that was not checked.
.SH FILES
.TP
.I .hdrcheck.yaml
The configuration. The nearest one is used.
.TP
.I ~/.cache/hdrcheck
The cache. It can be deleted at any time.
.SH SEE ALSO
The full manual is in share/doc/hdrcheck.
]])

file(CONFIGURE OUTPUT hdrcheck.bash @ONLY CONTENT [[
# shellcheck shell=bash
_hdrcheck() {
  local word=${COMP_WORDS[COMP_CWORD]} words=
  [ "${word:0:1}" != - ] || words='@options@'
  case ${COMP_WORDS[COMP_CWORD - 1]} in
@bash_cases@  esac
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$word")
}
complete -o default -F _hdrcheck hdrcheck
]])

file(CONFIGURE OUTPUT _hdrcheck @ONLY CONTENT [[
#compdef hdrcheck
_arguments -S \
@zsh_options@  '*:path:_files'
]])
