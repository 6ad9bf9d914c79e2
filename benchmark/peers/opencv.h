#pragma once

#include "benchmark/peers/peer.h"

#include <opencv2/core.hpp>

namespace arm_compute::test {

/// The tensor's own memory, as rows of dimension 0.
inline cv::Mat matrix(const Tensors& t, const std::string& name) {
    const TensorInfo& info = *t[name]->info();
    const std::map<DataType, int> depths{{DataType::U8, CV_8U},   {DataType::U16, CV_16U}, {DataType::S16, CV_16S},
                                         {DataType::U32, CV_32S}, {DataType::S32, CV_32S}, {DataType::F32, CV_32F}};
    needs(depths.contains(info.data_type()), "an integer type or F32");
    return {static_cast<int>(info.tensor_shape().total_size_upper(1)), extent(t, name, 0),
            CV_MAKETYPE(depths.at(info.data_type()), static_cast<int>(info.num_channels())), &t.at<uint8_t>(name)};
}

inline bool add_opencv(const char* fixture, const std::function<Kernel(const Params&, const Tensors&)>& configure,
                       double extra_error = 0) {
    return add_implementation({.name = "OpenCV",
                               .fixture = fixture,
                               .configure = configure,
                               .set_threads = [](unsigned threads) { cv::setNumThreads(static_cast<int>(threads)); },
                               .is_peer = true,
                               .extra_error = extra_error});
}

} // namespace arm_compute::test
