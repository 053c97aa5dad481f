#include "src/ranks/ranks.h"

fl_status ranks_start(fl_error *error) {
    (void)error;
    return FL_OK;
}

fl_team ranks_team(void) {
    return (fl_team){.ranks = 1};
}

bool ranks_finish(bool succeeded) {
    return succeeded;
}
