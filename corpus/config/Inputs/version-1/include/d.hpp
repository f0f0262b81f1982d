#pragma once
namespace lib { enum class mode { fast, turbo }; }
