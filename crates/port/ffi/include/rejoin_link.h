/* For a game whose DLLs each had their own copy of a class.
 * SPDX-License-Identifier: MIT OR Apache-2.0
 *
 * In one program the linker would keep one copy of each method and drop the others, silently if
 * they are inline. So give each former DLL its own names. List the classes in a header,
 *
 *     #include <rejoin_link.h>
 *     #define Vector REJOIN_RENAMED(Vector)
 *
 * and compile that DLL's source with `-include names.h -DREJOIN_MODULE=engine`. There, Vector is
 * now engine_Vector. Where REJOIN_MODULE is not defined, it stays Vector.
 *
 * A function that took such a class across the old boundary now has two mangled names. Give it one,
 * on its first declaration on both sides, and a different one for each overload:
 *
 *     float length(const Vector &v) REJOIN_LINK_NAME(length_of_vector);
 *
 * The copies must agree in layout, and in whether they have a copy constructor or destructor, as
 * they had to between the DLLs. Link without -flto, which sees two types and warns. */

#ifndef REJOIN_LINK_H
#define REJOIN_LINK_H

/* Each takes two steps, so that its arguments are expanded first. */
#define REJOIN_LINK_JOIN_(module, name) module##_##name
#define REJOIN_LINK_JOIN(module, name) REJOIN_LINK_JOIN_(module, name)
#define REJOIN_LINK_QUOTE_(text) #text
#define REJOIN_LINK_QUOTE(text) REJOIN_LINK_QUOTE_(text)

#ifdef REJOIN_MODULE
#define REJOIN_RENAMED(name) REJOIN_LINK_JOIN(REJOIN_MODULE, name)
#else
#define REJOIN_RENAMED(name) name
#endif

#ifdef __GNUC__
#define REJOIN_LINK_NAME(name) __asm__(REJOIN_LINK_QUOTE(__USER_LABEL_PREFIX__) "rejoin_link_" #name)
#else
#define REJOIN_LINK_NAME(name) REJOIN_LINK_NAME_needs_GCC_or_Clang
#endif

#endif
