// The revision of movement, which recordings carry. `./run pin` raises it when the same commands give other bits.
#ifndef LOPE_MOTOR_REVISION_H
#define LOPE_MOTOR_REVISION_H

#define MOTOR_REVISION 8u

#endif
