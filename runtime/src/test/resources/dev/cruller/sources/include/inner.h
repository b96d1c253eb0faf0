#define INNER 40
