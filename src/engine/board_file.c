/* Tells the formats of board files apart. */
#include "engine/board_file.h"

#include "engine/plain_text.h"

/*
 * MBF has no magic number, and can begin like text. But no text board is also a sound MBF file,
 * whose cells would have to be distinct, so MBF gets the first try.
 */
static ms_error read_either(const uint8_t *bytes, size_t size, ms_layout **layout, ms_fault *fault)
{
    ms_error error = msi_mbf_read(bytes, size, layout, fault);

    if (error != MS_ERR_INVALID)
        return error;

    size_t text_size = msi_text_size(bytes, size);
    if (text_size == size)
        return msi_text_read(bytes, size, layout, fault);

    const char *kind = msi_foreign_binary_kind(bytes, size);
    if (kind)
        return REFUSE_FOREIGN(fault, kind);
    if (text_size < MBF_HEADER_BYTES) /* as in MBF, unless it counts thousands of mines */
        return error;
    return REFUSE(fault, "The file is neither sound MBF nor text: byte %zu is a control character.",
                  text_size + 1);
}

ms_error ms_layout_read(const void *bytes, size_t size, ms_layout **layout, ms_fault *fault)
{
    ms_layout *read = NULL;
    ms_fault found;

    ms_error error =
        size > 0 ? read_either(bytes, size, &read, &found) : REFUSE(&found, "The file is empty.");
    if (!error && read->size.mines == 0)
        error = REFUSE(&found, "The board has no mines.");
    if (!error && read->size.mines == ms_size_cells(read->size))
        error = REFUSE(&found, "The board has no safe cell.");

    if (error == MS_ERR_INVALID)
        *fault = found;
    if (error)
        ms_layout_free(read);
    else
        *layout = read;
    return error;
}
