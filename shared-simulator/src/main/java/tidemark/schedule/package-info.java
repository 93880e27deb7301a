/** The schedule as a side sees it: a folder with one file for each step. */
@NullMarked
package tidemark.schedule;

import org.jspecify.annotations.NullMarked;
