// One mistake gives one message: what depends on it is not reported again.
kernel void cascade(int n) {
    int broken[n]; // error: no variable length arrays
    broken[0] = 1;
    int x = missing; // error: undeclared identifier 'missing'
    x++;
    if (absent) { // error: undeclared identifier 'absent'
        x = gone; // error: undeclared identifier 'gone'
    }
}
