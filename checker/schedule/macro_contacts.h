/* Contacts through the preprocessor's state: macros, packing and diagnostic pragmas. */
#ifndef HDRCHECK_SCHEDULE_MACRO_CONTACTS_H
#define HDRCHECK_SCHEDULE_MACRO_CONTACTS_H

#include "checker/schedule/contacts.h"

void macro_contacts_find(Contacts *contacts);

#endif
