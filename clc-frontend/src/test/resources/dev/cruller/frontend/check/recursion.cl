int factorial(int n) {
    return n ? n * factorial(n - 1) : 1; // error: recursive call to 'factorial'
}

bool isOdd(int n);
bool isEven(int n) { return n == 0 || isOdd(n - 1); }
bool isOdd(int n) { return n != 0 && isEven(n - 1); } // error: recursive call to 'isEven'

int measures(void) { return sizeof(measures()); }

static int promised(void);
int relies(void) { return promised(); } // error: 'promised' is never defined
