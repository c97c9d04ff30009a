// The types of the collectives library, which host code names. Its functions are not simulated.
#pragma once

enum HcclResult {
  HCCL_SUCCESS,
  HCCL_E_PARA,
  HCCL_E_PTR,
  HCCL_E_MEMORY,
  HCCL_E_INTERNAL,
  HCCL_E_NOT_SUPPORT,
  HCCL_E_NOT_FOUND
};
using HcclComm = void*;

enum HcclReduceOp { HCCL_REDUCE_SUM, HCCL_REDUCE_PROD, HCCL_REDUCE_MAX, HCCL_REDUCE_MIN, HCCL_REDUCE_RESERVED = 255 };
