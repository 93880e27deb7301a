/** What people and CI servers read: the terminal's screens, the summary and the JUnit file. */
@NullMarked
package tidemark.report;

import org.jspecify.annotations.NullMarked;
