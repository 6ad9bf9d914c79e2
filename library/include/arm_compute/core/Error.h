#pragma once

#include <stdexcept>
#include <string>
#include <utility>

namespace arm_compute {

/// Everything the library throws.
class Error : public std::runtime_error {
public:
    using std::runtime_error::runtime_error;
};

/// The back end was not built, or this machine has no driver or device for it.
class BackendUnavailable : public Error {
public:
    using Error::Error;
};

/// The request is valid, but too large for the device.
class LimitExceeded : public Error {
public:
    using Error::Error;
};

enum class ErrorCode { OK, RUNTIME_ERROR, UNSUPPORTED_EXTENSION_USE };

/// The answer of validate(): converts to true if all is well.
class Status {
public:
    Status() = default;
    explicit Status(ErrorCode code, std::string description = {}) : code_(code), description_(std::move(description)) {}

    explicit operator bool() const noexcept { return code_ == ErrorCode::OK; }
    ErrorCode error_code() const { return code_; }
    const std::string& error_description() const { return description_; }
    void throw_if_error() const {
        if (!*this) throw Error(description_);
    }

private:
    ErrorCode code_ = ErrorCode::OK;
    std::string description_;
};

} // namespace arm_compute
