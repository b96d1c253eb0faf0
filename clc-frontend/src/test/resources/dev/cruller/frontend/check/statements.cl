kernel void jumps(int x, float f) {
    break; // error: not in a loop or a switch
    case 1: ; // error: 'case' is not in a switch
    switch (f) {} // error: needs an integer
    switch (x) {
    case 1:
    case 2 - 1: // error: duplicate case value
    case 5 ... 9:
    case 7: // error: duplicate case value
    default:
    default: // error: only one default
        continue; // error: not in a loop
    case x: ; // error: must be an integer constant
    }
again:
again: // error: redefinition of the label 'again'
    goto nowhere; // error: undeclared label 'nowhere'
    goto inside; // error: into a statement expression
    x = ({ inside: ; 1; });
    for (int i = 0; i < 2; i++) {}
    x = i; // error: undeclared identifier 'i'
}
