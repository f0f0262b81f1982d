/* Contacts through the preprocessor's state: macros, packing and diagnostic pragmas. */
#ifndef HDRCHECK_SCHEDULE_CONTACTS_MACRO_CONTACTS_H
#define HDRCHECK_SCHEDULE_CONTACTS_MACRO_CONTACTS_H

#include "checker/schedule/contacts/contacts.h"

void macro_contacts_find(Contacts *contacts);

#endif
