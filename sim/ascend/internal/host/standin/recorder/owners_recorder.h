// What a tiling test is built with. No host code runs: the test's calls are only recorded.
#ifndef OWNERS_RECORDER_H
#define OWNERS_RECORDER_H

#include <fstream>
#include <thread>

#include "owners_host.h"
#include "owners/assertions.h"
#include "owners/case.h"
#include "owners/faker.h"

// Tests count on their helpers for these.
using namespace std;

#endif
