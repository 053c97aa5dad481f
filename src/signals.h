/* Puts off the signals that would end the process, across a short step that must not be left half done. */
#ifndef FL_SRC_SIGNALS_H
#define FL_SRC_SIGNALS_H

void signals_hold(void);
/* Those that came meanwhile now take their usual course. */
void signals_release(void);

#endif
