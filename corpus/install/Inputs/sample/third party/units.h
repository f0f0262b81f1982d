#pragma once
typedef UNIT length;
