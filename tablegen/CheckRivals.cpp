#include "Checks.h"
void wavesel::checkRivals(RuleSet &) {}
