#pragma once
#include <units.h>
length perimeter(void);
