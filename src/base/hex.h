/* Reading hexadecimal. */
#ifndef BASE_HEX_H
#define BASE_HEX_H

/* -1 if it is no digit. A table, because branches on random digits cannot be predicted. */
static inline int hex_digit_value(char digit)
{
    static const unsigned char plus_one[256] = {
        ['0'] = 1,  ['1'] = 2,  ['2'] = 3,  ['3'] = 4,  ['4'] = 5,  ['5'] = 6,
        ['6'] = 7,  ['7'] = 8,  ['8'] = 9,  ['9'] = 10, ['A'] = 11, ['B'] = 12,
        ['C'] = 13, ['D'] = 14, ['E'] = 15, ['F'] = 16, ['a'] = 11, ['b'] = 12,
        ['c'] = 13, ['d'] = 14, ['e'] = 15, ['f'] = 16,
    };

    return plus_one[(unsigned char)digit] - 1;
}

/* The byte that two digits stand for, or -1. It does not read past a terminator. */
static inline int hex_pair_value(const char *digits)
{
    int high = hex_digit_value(digits[0]);
    int low = high < 0 ? -1 : hex_digit_value(digits[1]);

    return low < 0 ? -1 : 16 * high + low;
}

#endif
