#include <stdio.h>
#include <stdlib.h>

#define EXPECT(claim)                                                                             \
    do {                                                                                          \
        if (!(claim)) {                                                                           \
            fprintf(stderr, "%s:%d: %s\nlast error: %s\n", __FILE__, __LINE__, #claim,            \
                    marbles_last_error());                                                        \
            exit(1);                                                                              \
        }                                                                                         \
    } while (0)
