/* The record of faults: one entry for each cause, however many parses show it. */
#ifndef HDRCHECK_SCHEDULE_FAULTS_H
#define HDRCHECK_SCHEDULE_FAULTS_H

#include "checker/diagnose/causes.h"

/* Returns the entry that the cause has joined or become. */
Fault *faults_add(Explorer *explorer, Fault *cause);
/* Records the causes of the errors and returns their entries. Where a guessed macro leads to
   #error, to a missing outside header or to a missing name that it promises, it records the
   setting as unavailable instead. */
List *faults_record(Explorer *explorer, const Scene *scene, const List *errors);
/* Whether the setting is unavailable here. */
bool faults_rule_out(const Explorer *explorer, const List *defines);
/* Whether one header alone shows that. */
bool faults_stop_a_header(const Explorer *explorer, const List *defines);
/* Whether the setting stops or breaks a header that is fine without it. */
bool faults_spoil(const Explorer *explorer, const List *defines);

#endif
