/* Contacts through names at namespace scope: two declarations of one, or one that changes what a
 * lookup finds. */
#ifndef HDRCHECK_SCHEDULE_CONTACTS_NAME_CONTACTS_H
#define HDRCHECK_SCHEDULE_CONTACTS_NAME_CONTACTS_H

#include "checker/schedule/contacts/contacts.h"

void name_contacts_find(Contacts *contacts);

#endif
