// Lists that are awkward to read. Clang 14 cannot compile the views of libstdc++, so these stand in for them.
#pragma once

#include <forward_list>
#include <initializer_list>
#include <memory>
#include <version>

#if defined(__cpp_lib_mdspan)
#include <mdspan>
#endif

/// Like std::views::filter: it has no size, and cannot be walked while it is const.
template <class T> class lazy_list {
public:
    lazy_list(std::initializer_list<T> values) : values_(values) {}

    auto begin() { return values_.begin(); }
    auto end() { return values_.end(); }

private:
    std::forward_list<T> values_;
};

/// Like a filter of a temporary container: it cannot be copied either.
template <class T> class owning_lazy_list : public lazy_list<T> {
public:
    using lazy_list<T>::lazy_list;

private:
    std::unique_ptr<int> forbids_copies_;
};
